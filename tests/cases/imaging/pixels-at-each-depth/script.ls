on startMovie
  repeat with depth in [1, 2, 4, 8]
    a = image(1, 1, depth, #systemMac)
    a.setPixel(0, 0, rgb(0, 0, 0))
    put a.getPixel(0, 0, #integer)
  end repeat
  a = image(1, 1, 16)
  a.setPixel(0, 0, rgb(255, 130, 7))
  put [a.getPixel(0, 0), a.getPixel(0, 0, #integer)]
  a.setPixel(point(0, 0), 31)
  put a.getPixel(0, 0)
  a = image(1, 1, 32)
  put [a.setPixel(0, 0, 16909060), a.setPixel(1, 0, 0)]
  put [a.getPixel(0, 0), a.extractAlpha().getPixel(0, 0)]
  a = image(1, 1, 8, #systemMac)
  a.setPixel(0, 0, rgb(250, 3, 3))
  put a.getPixel(0, 0)
end
