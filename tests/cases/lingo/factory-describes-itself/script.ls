on startMovie
  Frog(mDescribe)
  put the number of lines in Frog(mMessageList) - 1
end

factory Frog
method mNew
method mJump
