global gFrames, gNext

on startMovie
  puppetTempo 999
end

on prepareFrame
  gFrames = gFrames + 1
  repeat while the milliseconds < gNext
  end repeat
  gNext = the milliseconds + 10
end
