<menu name="café"/>
