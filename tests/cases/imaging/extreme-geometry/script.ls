on startMovie
  a = image(2, 2, 32)
  huge = rect(-the maxInteger, -the maxInteger, the maxInteger, the maxInteger)
  a.copyPixels(a, huge, a.rect)
  a.copyPixels(a, a.rect, huge)
  a.copyPixels(a, [point(0, 0), point(0, 0), point(0, 0), point(0, 0)], huge)
  a.draw(huge, [#shapeType: #oval, #lineSize: 999])
  a.draw(huge, rgb(1, 1, 1))
  a.fill(huge / 32, rgb(0, 0, 0))
  show a
  e = image(0, -4, 8)
  e.floodFill(0, 0, 1)
  put [e.createMatte().ilk, e.trimWhiteSpace().rect, a.crop(rect(2, 2, 0, 0)).rect]
  repeat with i = 1 to 200
    b = image(1000, 1000, 32)
  end repeat
  put image(30000, 30000, 32)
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
