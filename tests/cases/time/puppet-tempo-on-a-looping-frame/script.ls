global gFrames, gNext

on startMovie
  nothing
end

on exitFrame
  gFrames = gFrames + 1
  puppetTempo 50
  go the frame
end
