on startMovie
  w = window("w")
  put w.titlebarOptions
  put w.windowType && w.title && w.type && w.resizable
  w.titlebarOptions = [#closebox: FALSE]
  put w.titlebarOptions.closebox && w.titleVisible
  w.mergeProps([#title: "Tools", #type: #tool, #resizable: FALSE])
  put w.title && w.type && w.resizable
  w.windowType = 2
  put w.titleVisible && w.titlebarOptions.visible
  put _player.windowPresent("W")
  put _player.window[1]
  put _player.window["w"]
  put window("stage")
  put ilk(w)
  _movie.mergeDisplayTemplate([#title: "Main"])
  _movie.displayTemplate.resizable = FALSE
  put _movie.stage.title && _movie.stage.resizable
end
