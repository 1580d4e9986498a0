on startMovie
  k = rgb(0, 0, 0)
  s = image(2, 2, 32)
  s.setPixel(0, 0, k)
  a = image(4, 2, 32)
  a.copyPixels(s, a.rect, s.rect)
  show a
  a = image(2, 2, 32)
  a.copyPixels(s, [point(2, 0), point(2, 2), point(0, 2), point(0, 0)], s.rect)
  show a
  a = image(3, 1, 32)
  a.fill(a.rect, rgb(9, 9, 9))
  a.copyPixels(s, a.rect, rect(-1, 0, 2, 1))
  show a
  a = image(1, 1, 32)
  a.copyPixels(s, a.rect, s.rect)
  put a.getPixel(0, 0)
  s.copyPixels(s, rect(1, 0, 2, 2), rect(0, 0, 1, 2))
  show s
  show s.crop(rect(1, -1, 3, 1))
  show s.trimWhiteSpace()
end

on show img
  rows = []
  repeat with y = 0 to img.height - 1
    row = ""
    repeat with x = 0 to img.width - 1
      c = img.getPixel(x, y).hexString()
      if c = "#000000" then
        put "#" after row
      else if c = "#FFFFFF" then
        put "." after row
      else
        put "+" after row
      end if
    end repeat
    rows.add(row)
  end repeat
  put rows
end
