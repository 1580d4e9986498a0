on startMovie
  startTimer
end

on exitFrame
  if the timer > 120 then
    put the timer
    halt
  end if
end
