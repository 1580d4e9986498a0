on startMovie
  note = new(#field)
  note.name = "note"
  note.text = "hello"
  put [note, note.type, member("NOTE").text]
  put note.duplicate()
  put member(3).text
  member(3).move(member(7))
  put [member(3).type, member(7).text, findEmpty(member 2), the number of members of castLib 1]
  erase member "note"
  put member("note")
  put _movie.newMember(9, #bitmap).type
  put new(#shape, castLib 1)
end
