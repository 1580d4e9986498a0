on startMovie
  m = new(#text)
  m.width = 38
  m.text = "あいう。えおかき"
  put m.lineCount
  put m.locToCharPos(point(1, m.linePosToLocV(2) + 1))
  put m.locToCharPos(point(1, m.linePosToLocV(3) + 1))
end
