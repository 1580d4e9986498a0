-- A missile that scores when it is caught, and ends the streak when it is not.

global gShow

property ancestor

on new me, targetH, flightFrames
  ancestor = script("Missile").new("rose stem", targetH, flightFrames)
  return me
end

on reach me
  return 52
end

on meetStagehand me, place
  playEffect "catch" && gShow.multiplier(), #landing
  burst place, rgb(255, 143, 176)
  me.showCaption("plus" && gShow.catchRose(), place)
end

on meetFloor me, place
  gShow.dropRose()
  playEffect "drop", #landing
  me.leaveBehind("rose stem", 90)
end
