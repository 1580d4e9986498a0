global gFrames, gNext

on startMovie
  puppetTempo 999
end

on prepareFrame
  gFrames = gFrames + 1
  gNext = the milliseconds
end
