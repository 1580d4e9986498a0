on startMovie
  openXlib "FileIO.dll"
  put FileIO(mNew, "read", "game.sav")
  set f = FileIO(mNew, "write", the pathName & "game.sav")
  f(mWriteString, "one" & RETURN)
  f(mDispose)
  set f = FileIO(mNew, "append", "GAME.SAV")
  f(mWriteChar, 97)
  f(mWriteString, "b")
  f(mDispose)
  set f = FileIO(mNew, "read", "game.sav")
  put length(f(mReadLine))
  put f(mReadChar), f(mReadFile), f(mReadChar)
  put FileIO(mError, -43), objectP(factory("FileIO"))
end
