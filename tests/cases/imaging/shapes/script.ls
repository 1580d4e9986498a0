on startMovie
  k = rgb(0, 0, 0)
  a = image(4, 3, 32)
  put a.fill(1, 1, 3, 9, k)
  show a
  a = image(4, 3, 32)
  a.draw(a.rect, [#shapeType: #rect, #color: k])
  show a
  a.floodFill(1, 1, rgb(9, 9, 9))
  show a
  a = image(3, 3, 16)
  a.draw(point(2, 0), point(0, 2), k)
  show a
  a = image(4, 3, 32)
  a.draw(0, 1, 2, 1, [#lineSize: 2])
  show a
  a = image(5, 5, 32)
  a.fill(a.rect, [#shapeType: #oval, #color: rgb(255, 0, 0), #bgColor: k, #lineSize: 1])
  show a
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
