<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="props" tilewidth="140" tileheight="80" tilecount="42" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="oak">
  <image source="props/oak.png" width="52" height="54"/>
 </tile>
 <tile id="1" type="maple">
  <image source="props/maple.png" width="52" height="54"/>
 </tile>
 <tile id="2" type="apple">
  <image source="props/apple.png" width="40" height="44"/>
 </tile>
 <tile id="3" type="cherry">
  <image source="props/cherry.png" width="40" height="44"/>
 </tile>
 <tile id="4" type="birch">
  <image source="props/birch.png" width="30" height="50"/>
 </tile>
 <tile id="5" type="pine">
  <image source="props/pine.png" width="34" height="56"/>
 </tile>
 <tile id="6" type="fir">
  <image source="props/fir.png" width="26" height="40"/>
 </tile>
 <tile id="7" type="bush">
  <image source="props/bush.png" width="24" height="15"/>
 </tile>
 <tile id="8" type="rosebush">
  <image source="props/rosebush.png" width="24" height="15"/>
 </tile>
 <tile id="9" type="shrub">
  <image source="props/shrub.png" width="16" height="11"/>
 </tile>
 <tile id="10" type="boulder">
  <image source="props/boulder.png" width="20" height="13"/>
 </tile>
 <tile id="11" type="rock">
  <image source="props/rock.png" width="12" height="6"/>
 </tile>
 <tile id="12" type="stump">
  <image source="props/stump.png" width="12" height="8"/>
 </tile>
 <tile id="13" type="mushrooms">
  <image source="props/mushrooms.png" width="14" height="8"/>
 </tile>
 <tile id="14" type="reeds">
  <image source="props/reeds.png" width="14" height="15"/>
 </tile>
 <tile id="15" type="tuft">
  <image source="props/tuft.png" width="10" height="6"/>
 </tile>
 <tile id="16" type="daisies">
  <image source="props/daisies.png" width="12" height="9"/>
 </tile>
 <tile id="17" type="poppies">
  <image source="props/poppies.png" width="12" height="9"/>
 </tile>
 <tile id="18" type="bluebells">
  <image source="props/bluebells.png" width="12" height="9"/>
 </tile>
 <tile id="19" type="lupins">
  <image source="props/lupins.png" width="10" height="10"/>
 </tile>
 <tile id="20" type="sunflower">
  <image source="props/sunflower.png" width="10" height="14"/>
 </tile>
 <tile id="21" type="fence">
  <image source="props/fence.png" width="16" height="13"/>
 </tile>
 <tile id="22" type="post">
  <image source="props/post.png" width="4" height="13"/>
 </tile>
 <tile id="23" type="lamp">
  <properties>
   <property name="emission" type="file" value="props/lamp-emission.png"/>
  </properties>
  <image source="props/lamp.png" width="10" height="32"/>
 </tile>
 <tile id="24" type="sign">
  <image source="props/sign.png" width="14" height="11"/>
 </tile>
 <tile id="25" type="barrel">
  <image source="props/barrel.png" width="12" height="12"/>
 </tile>
 <tile id="26" type="crate">
  <image source="props/crate.png" width="14" height="13"/>
 </tile>
 <tile id="27" type="bench">
  <image source="props/bench.png" width="22" height="11"/>
 </tile>
 <tile id="28" type="cottage">
  <properties>
   <property name="emission" type="file" value="props/cottage-emission.png"/>
  </properties>
  <image source="props/cottage.png" width="76" height="66"/>
 </tile>
 <tile id="29" type="shop">
  <properties>
   <property name="emission" type="file" value="props/shop-emission.png"/>
  </properties>
  <image source="props/shop.png" width="60" height="78"/>
 </tile>
 <tile id="30" type="hut">
  <properties>
   <property name="emission" type="file" value="props/hut-emission.png"/>
  </properties>
  <image source="props/hut.png" width="56" height="52"/>
 </tile>
 <tile id="31" type="mill">
  <properties>
   <property name="emission" type="file" value="props/mill-emission.png"/>
  </properties>
  <image source="props/mill.png" width="44" height="76"/>
 </tile>
 <tile id="32" type="well">
  <image source="props/well.png" width="26" height="32"/>
 </tile>
 <tile id="33" type="stall">
  <image source="props/stall.png" width="36" height="34"/>
 </tile>
 <tile id="34" type="boat">
  <image source="props/boat.png" width="40" height="38"/>
 </tile>
 <tile id="35" type="piling">
  <image source="props/piling.png" width="6" height="11"/>
 </tile>
</tileset>
