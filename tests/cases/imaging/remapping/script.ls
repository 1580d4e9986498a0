on startMovie
  s = image(20, 20, 32)
  s.fill(s.rect, rgb(191, 191, 191))
  a = image(20, 20, 1)
  a.copyPixels(s, a.rect, s.rect)
  put blacks(a)
  a.copyPixels(s, a.rect, s.rect, [#dither: TRUE])
  put abs(blacks(a) - 100) < 12
  g = image(20, 20, 8, #grayscale)
  g.copyPixels(s, g.rect, s.rect)
  put g.getPixel(0, 0)
  a = image(20, 20, 8, #systemMac)
  a.copyPixels(g, a.rect, g.rect, [#dither: 1215])
  put a.getPixel(0, 0)
  s.copyPixels(g, s.rect, g.rect)
  put s.getPixel(0, 0)
end

on blacks a
  n = 0
  repeat with i = 0 to 399
    n = n + a.getPixel(i mod 20, i / 20, #integer)
  end repeat
  return n
end
