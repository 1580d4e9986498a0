on keyDown
  put [charToNum(the key), the keyCode, the shiftDown]
end
