on startMovie
  f = new(xtra "fileio")
  put f.displayOpen()
  path = f.displaySave("Save the game", "game.sav")
  f.createFile(path)
  put path, f.displayOpen() = path
  put alert(new(xtra "Mui"), [#buttons: #Ok, #message: "Saved"])
end
