global gFrames, gNext

on startMovie
  nothing
end

on prepareFrame
  gFrames = gFrames + 1
end
