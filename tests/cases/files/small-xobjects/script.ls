on startMovie
  openXlib the pathName & "FixPal.XObj"
  set fix = FixPalette(mNew, 0, 0, 10, 10)
  fix(mPatchIt)
  openXlib "MOVUTILS.DLL"
  set tools = MovUtils(mNew)
  put tools(mBitAnd, 12, 10), tools(mToUpperCase, "abc"), tools(mIsDigit, "7"), tools(mIsAlpha, "7")
  put tools(mGetVolName, "D:\GAME\"), tools(mStageToDIB, "a", 0)
  set drives = LabelDrv(mNew)
  set heap = Memory(mNew)
  set rear = RearWindow(mNew, "M")
  put drives(mGetDrive, "GAME"), heap(mAvailBytes) = the freeBytes, rear(mGetMemoryNeeded)
  set mover = MoveMouse(mNew)
  mover(mSetMouseLoc, the stageLeft + 3, the stageTop + 4)
  put the mouseH, the mouseV
  openXlib "Unheard.dll"

  repeat while the timer < 30
  end repeat
  put bgAllKeys(), bgOneKey(37), bgOneKey(39)
  set flusher = FlushXObj(mNew)
  flusher(mFlushEvents, 6, 0)
end

on mouseDown
  put "click"
end

on keyDown
  put "key"
end
