-- Parent scripts: handlers and properties found through two ancestors.
on parent source
  made = new(#script)
  made.scriptText = source
  made.scriptType = #parent
  return script(made.number)
end

on bench n
  body = parent("property x, speed" & RETURN & \
    "on new me, s" & RETURN & "x = 0" & RETURN & "speed = s" & RETURN & "return me" & RETURN & "end" & RETURN & \
    "on advance me" & RETURN & "x = (x + speed) mod 1000" & RETURN & "end")
  animal = parent("property ancestor, energy" & RETURN & \
    "on new me, a" & RETURN & "ancestor = a" & RETURN & "energy = 5" & RETURN & "return me" & RETURN & "end" & RETURN & \
    "on eat me, food" & RETURN & "energy = (energy + food) mod 97" & RETURN & "return energy" & RETURN & "end")
  dog = parent("property ancestor" & RETURN & \
    "on new me, a" & RETURN & "ancestor = a" & RETURN & "return me" & RETURN & "end" & RETURN & \
    "on live me" & RETURN & "me.advance()" & RETURN & "return me.eat(me.x) + me.speed" & RETURN & "end")
  pack = []
  repeat with i = 1 to 100
    pack[i] = dog.new(animal.new(body.new(i)))
  end repeat
  acc = 0
  repeat with r = 1 to n
    repeat with i = 1 to 100
      acc = (acc + pack[i].live()) mod 1000003
    end repeat
  end repeat
  return acc
end
