on startMovie
  k = rgb(0, 0, 0)
  s = image(5, 3, 32)
  s.draw(rect(1, 0, 4, 3), [#shapeType: #rect])
  a = image(5, 3, 32)
  a.fill(a.rect, rgb(9, 9, 9))
  a.copyPixels(s, a.rect, s.rect, [#maskImage: s.createMatte()])
  show a
  m = image(1, 1, 1)
  m.fill(m.rect, k)
  a = image(5, 3, 32)
  a.copyPixels(s, a.rect, s.rect, [#maskImage: m.createMask(), #maskOffset: point(3, 1)])
  show a
  s = image(1, 1, 32)
  s.fill(s.rect, k)
  put [s.setAlpha(64), s.setAlpha(image(2, 2, 8)), m.setAlpha(0)]
  a = image(1, 1, 32)
  a.copyPixels(s, a.rect, s.rect)
  put a.getPixel(0, 0)
  a.setAlpha(0)
  a.copyPixels(s, a.rect, s.rect)
  put [a.getPixel(0, 0), a.extractAlpha().getPixel(0, 0)]
  s.useAlpha = FALSE
  a.copyPixels(s, a.rect, s.rect)
  put a.extractAlpha().getPixel(0, 0)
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
