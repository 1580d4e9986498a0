global gTicks

on startMovie
  timeout("zero").new(0, #tick)
  timeout("negative").new(-5, #tick)
  the timeoutLength = -1
  the idleHandlerPeriod = -1
end

on tick
  put "never"
end

on timeOut
  put "never"
end

on idle
  gTicks = gTicks + 1
end
