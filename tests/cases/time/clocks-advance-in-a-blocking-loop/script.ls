on mouseUp
  startTimer
  t0 = the milliseconds
  repeat while the milliseconds - t0 < 2000
    nothing
  end repeat
  put the timer
  put [the lastClick, the lastKey, the lastRoll, the lastEvent] / 10
  put the long time
end
