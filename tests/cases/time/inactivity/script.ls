on startMovie
  put [the timeoutLength, the timeoutKeyDown, the timeoutMouse, the timeoutPlay]
  the timeoutLength = 60 * 60 * 2
  the timeoutScript = "onUserIdle"
  the timeoutKeyDown = TRUE
  the timeoutMouse = TRUE
  the timeoutPlay = FALSE
end

on onUserIdle
  put the long time
end

on timeOut
  put the timeoutLapsed
end
