on startMovie
  the cpuHogTicks = 1
  the netThrottleTicks = 2
  the idleHandlerPeriod = 3
  the idleLoadPeriod = 4
  put [the cpuHogTicks, the netThrottleTicks, the idleHandlerPeriod, the idleLoadPeriod]
  put [idleLoadDone(1), member(1).loaded, member(2).loaded]
end
