global gFrames, gNext

on startMovie
  puppetTempo 500
end

on prepareFrame
  gFrames = gFrames + 1
end
