<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="dungeon" tilewidth="16" tileheight="16" tilecount="120" columns="12">
 <properties>
  <property name="emission" type="file" value="tiles-emission.png"/>
  <property name="normals" type="file" value="tiles-normals.png"/>
 </properties>
 <image source="tiles.png" width="192" height="160"/>
</tileset>
