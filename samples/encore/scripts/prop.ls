-- A picture in a borrowed sprite channel: the ancestor of all that flies.

global gFreeChannels

property pDone, pSprite

on new me, memberName, place
  pDone = FALSE
  pSprite = sprite(gFreeChannels[1])
  gFreeChannels.deleteAt(1)
  matteInk = 8
  pSprite.puppet = TRUE
  pSprite.member = member(memberName)
  pSprite.ink = matteInk
  pSprite.loc = place
  pSprite.locZ = pSprite.spriteNum
  pSprite.color = rgb(0, 0, 0)
  pSprite.blend = 100
  pSprite.rotation = 0
  return me
end

on tint me, newColor
  pSprite.color = newColor
end

-- Sprites with a higher locZ are drawn in front.
on moveToLayer me, layer
  layers = [#floor: 2, #air: 79]
  pSprite.locZ = layers[layer]
end

on dispose me
  pSprite.member = member(0)
  pSprite.puppet = FALSE
  gFreeChannels.append(pSprite.spriteNum)
end
