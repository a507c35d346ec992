<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="dungeon-props" tilewidth="28" tileheight="48" tilecount="7" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="pillar">
  <properties>
   <property name="normals" type="file" value="pillar-normals.png"/>
  </properties>
  <image source="pillar.png" width="18" height="48"/>
 </tile>
 <tile id="1" type="broken-pillar">
  <properties>
   <property name="normals" type="file" value="broken-pillar-normals.png"/>
  </properties>
  <image source="broken-pillar.png" width="18" height="24"/>
 </tile>
 <tile id="2" type="cage">
  <properties>
   <property name="normals" type="file" value="cage-normals.png"/>
  </properties>
  <image source="cage.png" width="28" height="36"/>
 </tile>
 <tile id="3" type="chest">
  <properties>
   <property name="normals" type="file" value="chest-normals.png"/>
  </properties>
  <image source="chest.png" width="18" height="15"/>
 </tile>
 <tile id="4" type="statue">
  <properties>
   <property name="normals" type="file" value="statue-normals.png"/>
  </properties>
  <image source="statue.png" width="24" height="40"/>
 </tile>
 <tile id="5" type="barrel">
  <image source="../props/barrel.png" width="12" height="12"/>
 </tile>
 <tile id="6" type="crate">
  <image source="../props/crate.png" width="14" height="13"/>
 </tile>
</tileset>
