global gFrames, gNext

on startMovie
  puppetTempo the maxInteger
  puppetTempo 0 - 5
  puppetTempo the maxInteger
end

on prepareFrame
  gFrames = gFrames + 1
end
