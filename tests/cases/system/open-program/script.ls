on startMovie
  open "C:\RUN.EXE"
  open "Read Me" with "SimpleText"
  _player.open("notepad.exe")
  openDA "Calculator"
  closeDA
  put "plays on"
end
