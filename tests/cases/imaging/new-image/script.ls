on startMovie
  a = image(3, 2, 32)
  put [ilk(a), a.width, a.height, a.rect, a.depth, a.useAlpha]
  put string(a) starts "<image:"
  put [a.getPixel(0, 0), a.getPixel(point(2, 1), #integer), a.getPixel(3, 0)]
  b = image(2, 2, 8, #grayscale)
  put [b.depth, b.paletteRef, b.getPixel(1, 1)]
  put image(1, 1, 8, 0, #rainbow).paletteRef
  put image(1, 1, 32, 8).useAlpha
  put [ilk(a.createMask()), ilk(a, #image), a = a, a = a.duplicate()]
end
