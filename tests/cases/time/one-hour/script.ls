global gFrames, gTicks

on startMovie
  timeout("beat").new(100, #tick)
end

on prepareFrame
  gFrames = gFrames + 1
end

on tick
  gTicks = gTicks + 1
end
