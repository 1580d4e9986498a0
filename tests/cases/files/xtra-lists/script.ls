on startMovie
  put the number of xtras, the name of xtra 1, _player.xtra[2].name
  put _player.scriptingXtraList
  put (the xtraList)[3].name, _player.xtra.count
  put interface(xtra "fileio") contains "readToken"
  put xtra(99)
end
