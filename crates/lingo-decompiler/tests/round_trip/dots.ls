property pList

on early
  shared = 1
end

property shared

on new me
  pList = [new(script("other"), VOID), PI, EMPTY]
  me.pList[1].name = sprite(1).member.name.char[1..2]
  pList[2][3] = me.pList.count + (me.pList).count
  shared.line[2].word[1] = (5).string
  shared.char[1].delete()
  put "a" after shared.word[2]
  put "b" before me.name
  put "c" after pList[1]
  set the locH of sprite me.spriteNum to the number of member "a" of castLib 2
  return me
end

on cases key
  repeat with each in pList
    case each of
      1, 2:
        next repeat
      #a:
      "b":
        case key of
          3:
            return each
        end case
      otherwise:
        tell the stage
          exit repeat
        end tell
    end case
    beep()
  end repeat
  case key of
    otherwise:
      return 1
  end case
  case key of
  end case
end
