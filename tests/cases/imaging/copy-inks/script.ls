on startMovie
  over = rgb(100, 200, 50)
  repeat with options in [[#ink: #addPin], [#ink: 34], [#ink: #subtractPin], [#ink: #lightest], [#ink: #darkest], [#blendLevel: 128], [#blend: 0], [#ink: 36, #bgColor: over], [#ink: #backgroundTransparent]]
    put mixed(over, options)
  end repeat
  put mixed(rgb(0, 0, 0), [#color: rgb(1, 2, 3)])
  put mixed(rgb(255, 255, 255), [#bgColor: rgb(4, 5, 6)])
  put mixed(rgb(255, 255, 255), [#ink: #darken, #bgColor: over])
end

on mixed over, options
  s = image(1, 1, 32)
  s.fill(s.rect, over)
  a = image(1, 1, 32)
  a.fill(a.rect, rgb(200, 100, 0))
  a.copyPixels(s, a.rect, s.rect, options)
  return a.getPixel(0, 0)
end
