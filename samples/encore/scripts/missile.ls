-- A prop thrown from the stalls, with a shadow where it will land.
-- Its descendants say what happens, in meetStagehand and meetFloor.

property ancestor, pShadow, pStart, pTarget, pFlightFrames, pAge, pSpin

on new me, memberName, targetH, flightFrames
  pStart = point(clamp(targetH + randomBetween(-200, 200), 40, 600), 470)
  pTarget = point(targetH, playingArea().bottom - 8)
  pFlightFrames = flightFrames
  pAge = 0
  pSpin = (2 * random(2) - 3) * randomBetween(3, 6)
  ancestor = script("Prop").new(memberName, pStart)
  me.moveToLayer(#air)
  pShadow = script("Prop").new("shadow", pTarget)
  pShadow.moveToLayer(#floor)
  pShadow.pSprite.blend = 0
  return me
end

on stepFrame me
  pAge = pAge + 1
  progress = float(pAge) / pFlightFrames
  place = me.placeAt(progress)
  me.pSprite.loc = place
  me.pSprite.rotation = pAge * pSpin
  pShadow.pSprite.blend = integer(55 * progress)
  -- On the way up it is still over the audience.
  if progress < 0.5 then return
  if sendAllSprites(#touches, place, me.reach()) then
    me.pDone = TRUE
    me.meetStagehand(place)
  else if pAge = pFlightFrames then
    me.pDone = TRUE
    me.meetFloor(place)
  end if
end

-- A parabola that comes down almost straight, to be easy to judge.
on placeAt me, progress
  remaining = 1 - progress
  h = pTarget.locH + (pStart.locH - pTarget.locH) * remaining * remaining
  v = pTarget.locV + (pStart.locV - pTarget.locV) * remaining
  arcHeight = 335
  return point(integer(h), integer(v - 4 * arcHeight * progress * remaining))
end

-- Lets it lie on the boards for a moment.
on leaveBehind me, memberName, angle
  litter = script("Particle").new(memberName, pTarget, point(0, 0), 0, 70)
  litter.moveToLayer(#floor)
  litter.pSprite.rotation = angle
  addActor litter
end

on showCaption me, memberName, place
  addActor script("Particle").new(memberName, place - point(0, 24), point(0, -1.2), 0, 45)
end

on dispose me
  pShadow.dispose()
  ancestor.dispose()
end
