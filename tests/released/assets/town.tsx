<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="town" tilewidth="140" tileheight="80" tilecount="6" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="town/front-cottage.png" width="64" height="30"/>
 </tile>
 <tile id="1">
  <image source="town/roof-cottage.png" width="140" height="80"/>
 </tile>
 <tile id="2">
  <image source="town/front-shop.png" width="56" height="30"/>
 </tile>
 <tile id="3">
  <image source="town/roof-shop.png" width="132" height="80"/>
 </tile>
 <tile id="4">
  <image source="town/front-cabin.png" width="48" height="30"/>
 </tile>
 <tile id="5">
  <image source="town/roof-cabin.png" width="124" height="80"/>
 </tile>
</tileset>
