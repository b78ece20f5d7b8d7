<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-juxta-project">
    <comment>Juxta project</comment>
    <icon name="juxta"/>
    <glob pattern="*.juxta"/>
    <magic>
      <match type="string" offset="0" value="Juxta project\n"/>
    </magic>
  </mime-type>
</mime-info>
