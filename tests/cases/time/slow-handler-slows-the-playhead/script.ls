global gFrames, gNext

on startMovie
  nothing
end

on exitFrame
  gFrames = gFrames + 1
  gNext = the milliseconds + 100
  repeat while the milliseconds < gNext
  end repeat
end
