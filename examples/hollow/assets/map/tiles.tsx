<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="tiles.png" width="256" height="192"/>
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="4"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="5"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="7"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="8"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="9"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="10"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="15"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="16"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="17"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="18"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="19"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="20"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="21"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="22"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="23"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="24"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="25"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="27"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="35"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="36"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="37"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="38"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="43"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="48"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="49"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="50"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="52"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="54"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="55"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="56"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="57"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="58"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="64"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="74"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="81"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="104"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="107"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="108"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="109"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="110"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="121"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="122"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="123"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="127"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="128"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="129"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="130"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="131"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="132"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="134"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="135"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="136"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="137"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="138"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="139"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="140"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="141"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="142"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="143"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="144"><properties><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="149"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="150"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="151"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="152"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="153"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="154"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="155"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="156"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="159"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="160"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="161"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="162"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="163"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="164"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="165"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="166"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="168"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="169"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="170"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="171"><properties><property name="solid" type="bool" value="true"/><property name="opaque" type="bool" value="false"/></properties></tile>
 <tile id="172"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="173"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="174"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="175"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="176"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="177"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="178"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="179"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>
