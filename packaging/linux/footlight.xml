<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-director">
    <comment>Director or Shockwave movie</comment>
    <icon name="footlight"/>
    <!-- Kodak's raw pictures are .dcr too. The weights are equal, so the contents decide. -->
    <glob pattern="*.dcr"/>
    <glob pattern="*.dir"/>
    <glob pattern="*.dxr"/>
    <magic priority="60">
      <match type="string" offset="0" value="RIFX">
        <match type="string" offset="8" value="MV93"/>
        <match type="string" offset="8" value="FGDM"/>
      </match>
      <match type="string" offset="0" value="XFIR">
        <match type="string" offset="8" value="39VM"/>
        <match type="string" offset="8" value="MDGF"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-scumm-index">
    <comment>SCUMM game</comment>
    <icon name="footlight"/>
    <magic priority="60">
      <!-- "RNAM" and the top of its length, each byte XORed with 0x69. -->
      <match type="string" offset="0" value="\x3b\x27\x28\x24\x69\x69"/>
    </magic>
  </mime-type>
</mime-info>
