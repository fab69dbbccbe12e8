package rig2d

import (
	"github.com/ogkernel/ogkernel/internal/asset/dragonbones"
	"github.com/ogkernel/ogkernel/plugins/game"
	"github.com/ogkernel/ogkernel/plugins/geom"
)

// Info describes a rig's file.
type Info struct {
	Bones, Slots []string
	Skins        []string // besides the default one
	IKs          []IKInfo
	Clips        []ClipInfo
	Triangles    int       // of all the file's meshes
	Bounds       geom.Rect // at rest, as the editor measured it
}

// IKInfo describes a limb that reaches for a bone.
type IKInfo struct {
	Name   string
	Target string // the bone to pin
}

// ClipInfo describes one clip.
type ClipInfo struct {
	Name     string
	Duration float64 // of one play, in seconds
	Plays    int     // 0 is for ever
}

// Info loads a rig and describes it. It warns and gives zero if that fails.
func (m *Module) Info(t *game.Tick, id Rig) (info Info) {
	rig := game.Load(t, dragonbones.Rigs, id)
	if rig == nil {
		return info
	}
	for _, bone := range rig.Bones {
		info.Bones = append(info.Bones, bone.Name)
	}
	for _, slot := range rig.Slots {
		info.Slots = append(info.Slots, slot.Name)
	}
	for _, skin := range rig.Skins[1:] {
		info.Skins = append(info.Skins, skin.Name)
	}
	for _, ik := range rig.IKs {
		info.IKs = append(info.IKs, IKInfo{ik.Name, rig.Bones[ik.Target].Name})
	}
	for _, clip := range rig.Clips {
		info.Clips = append(info.Clips, ClipInfo{clip.Name, clip.Duration, clip.Plays})
	}
	info.Triangles = rig.Triangles
	info.Bounds = rig.Bounds
	return info
}
