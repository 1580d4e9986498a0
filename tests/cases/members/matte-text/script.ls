on startMovie
  m = new(#text)
  m.text = "."
  m.bgColor = rgb(255, 0, 0)
  sprite(1).member = m
  repeat with ink in [0, 8]
    sprite(1).ink = ink
    updateStage
    put (the stage).image.getPixel(20, 2) = m.bgColor
  end repeat
end
