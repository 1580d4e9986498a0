-- Shows one digit of a number that the show keeps.

global gShow

property spriteNum, pCounter, pPlace

on getPropertyDescriptionList me
  description = [:]
  description[#pCounter] = [#comment: "Counter", #format: #symbol, #default: #score]
  description[#pPlace] = [#comment: "Place (1, 10, 100...)", #format: #integer, #default: 1]
  return description
end

on prepareFrame me
  amount = gShow.reading(pCounter)
  sprite(spriteNum).member = member("digit" && (amount / pPlace) mod 10)
  isLeadingZero = (pPlace > 1 and amount < pPlace)
  sprite(spriteNum).blend = 100 - 80 * isLeadingZero
end
