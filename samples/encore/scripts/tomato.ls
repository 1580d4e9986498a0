-- A missile that costs a life.

property ancestor

on new me, targetH, flightFrames
  ancestor = script("Missile").new("tomato whole", targetH, flightFrames)
  return me
end

-- Less than a rose's, so that near things go the player's way.
on reach me
  return 34
end

on meetStagehand me, place
  me.splash(place)
  sendAllSprites(#takeHit)
end

on meetFloor me, place
  me.splash(place)
  me.leaveBehind("splat", 0)
end

on splash me, place
  playEffect "squelch", #landing
  burst place, rgb(255, 106, 43)
end
