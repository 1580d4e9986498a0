-- Bobs a row of the audience up and down.

property spriteNum, pPeriod, pRestV, pAge

on getPropertyDescriptionList me
  return [#pPeriod: [#comment: "Frames a bob", #format: #integer, #default: 60]]
end

on beginSprite me
  pRestV = sprite(spriteNum).locV
  pAge = 0
end

on prepareFrame me
  pAge = (pAge + 1) mod pPeriod
  sprite(spriteNum).locV = pRestV + integer(2 * sin(2 * PI * pAge / pPeriod))
end
