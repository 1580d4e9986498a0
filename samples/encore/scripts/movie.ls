-- Encore! Catch the roses and dodge the tomatoes.

global gShow, gBest, gFreeChannels

on prepareMovie
  gBest = [#score: 0, #name: "nobody yet"]
  gFreeChannels = []
  -- The score leaves these channels empty, for props.
  repeat with channel = 10 to 59
    gFreeChannels.append(channel)
  end repeat
end

on startMovie
  sound(1).play(member("tune"))
end

on stopMovie
  clearActors
end

on keyDown
  isTitle = (the frame < label("opening"))
  if isTitle and (the key = RETURN or the key = SPACE) then
    raiseCurtain
  else
    pass
  end if
end

on raiseCurtain
  gShow = script("Show").new()
  go "opening"
end

-- Effects of different kinds have different channels, and may overlap.
on playEffect effectName, kind
  channels = [#throw: 2, #landing: 3, #fanfare: 4]
  puppetSound channels[kind], effectName
end

on addActor actor
  (the actorList).append(actor)
end

-- An actor that left the actorList during stepFrame would make the next one
-- miss its turn. So actors only say that they are done, and go afterwards.
on sweepActors
  repeat with actor in (the actorList).duplicate()
    if actor.pDone then
      actor.dispose()
      (the actorList).deleteOne(actor)
    end if
  end repeat
end

on clearActors
  repeat with actor in the actorList
    actor.pDone = TRUE
  end repeat
  sweepActors
end

-- Scatters specks of one colour from a point.
on burst place, speckColor
  repeat with i = 1 to 7
    velocity = point((random(61) - 31) / 10.0, -1 - random(35) / 10.0)
    speck = script("Particle").new("speck", place, velocity, 0.2, 28)
    speck.tint(speckColor)
    addActor speck
  end repeat
end

on clamp amount, lowest, highest
  return max(lowest, min(highest, amount))
end

on randomBetween lowest, highest
  return lowest + random(highest - lowest + 1) - 1
end

-- Where on the boards the stagehand can stand.
on playingArea
  return rect(84, 0, 556, 384)
end
