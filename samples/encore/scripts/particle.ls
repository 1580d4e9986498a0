-- A prop that drifts, and fades away.

property ancestor, pPlace, pVelocity, pGravity, pFramesLeft

on new me, memberName, place, velocity, gravity, frames
  ancestor = script("Prop").new(memberName, place)
  pPlace = place
  pVelocity = velocity
  pGravity = gravity
  pFramesLeft = frames
  return me
end

on stepFrame me
  pVelocity = pVelocity + point(0, pGravity)
  pPlace = pPlace + pVelocity
  pFramesLeft = pFramesLeft - 1
  me.pSprite.loc = pPlace
  me.pSprite.blend = min(100, 7 * pFramesLeft)
  me.pDone = (pFramesLeft <= 0)
end
