-- Trails another sprite, a little late, as a real follow spot does.

property spriteNum, pLeader

on getPropertyDescriptionList me
  return [#pLeader: [#comment: "Sprite to follow", #format: #integer, #default: 1]]
end

on prepareFrame me
  middle = sprite(spriteNum).left + sprite(spriteNum).width / 2
  lag = sprite(pLeader).locH - middle
  sprite(spriteNum).locH = sprite(spriteNum).locH + lag / 3
end
