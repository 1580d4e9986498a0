-- A missile that gives back a life. Missing it costs nothing.

global gShow

property ancestor

on new me, targetH, flightFrames
  ancestor = script("Missile").new("golden rose stem", targetH, flightFrames)
  return me
end

on reach me
  return 44
end

on meetStagehand me, place
  gShow.catchGoldenRose()
  playEffect "cheer", #landing
  burst place, rgb(255, 210, 87)
  me.showCaption("bravo", place)
end

on meetFloor me, place
  me.leaveBehind("golden rose stem", 90)
end
