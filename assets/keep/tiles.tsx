<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.11.2" name="keep" tilewidth="32" tileheight="48" tilecount="24" columns="8">
 <image source="tiles.png" width="256" height="144"/>
 <tile id="4" type="water">
  <animation>
   <frame tileid="4" duration="250"/>
   <frame tileid="5" duration="250"/>
   <frame tileid="6" duration="250"/>
   <frame tileid="7" duration="250"/>
  </animation>
 </tile>
 <tile id="17" type="pillar">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="35">
    <polygon points="0,0 10,5 0,10 -10,5"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="20" type="merlon">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="36">
    <polygon points="0,0 8,4 0,8 -8,4"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="22" type="crate">
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="34">
    <polygon points="0,0 12,6 0,12 -12,6"/>
   </object>
  </objectgroup>
 </tile>
</tileset>
