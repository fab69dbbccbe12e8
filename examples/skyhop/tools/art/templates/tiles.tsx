<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="64" tileheight="64" tilecount="128" columns="16">
 <image source="tiles.png" width="1024" height="512"/>
{{- range .Ground}}
 <tile id="{{.}}"><properties><property name="solid" type="bool" value="true"/></properties></tile>
{{- end}}
{{- range .Planks}}
 <tile id="{{.}}"><properties><property name="oneWay" type="bool" value="true"/></properties></tile>
{{- end}}
</tileset>
