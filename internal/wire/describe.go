package wire

import "github.com/ogkernel/ogkernel/internal/contract"

// DescriptionOf encodes a description.
func DescriptionOf(d contract.Description) *Description {
	return &Description{
		Name:         Text(d.Name),
		Version:      d.Version,
		Roles:        Each(d.Roles, func(r contract.Role) Role { return Role(r) }),
		Config:       Each(d.Config, configKeyOf),
		Components:   d.Components,
		Effects:      d.Effects,
		SharedMemory: d.SharedMemory,
		Methods:      Each(d.Methods, methodOf),
	}
}

// Plain decodes a description.
func (d *Description) Plain() contract.Description {
	return contract.Description{
		Name:         d.GetName(),
		Version:      d.GetVersion(),
		Roles:        Each(d.GetRoles(), func(r Role) contract.Role { return contract.Role(r) }),
		Config:       Each(d.GetConfig(), (*ConfigKey).plain),
		Components:   d.GetComponents(),
		Effects:      d.GetEffects(),
		SharedMemory: d.GetSharedMemory(),
		Methods:      Each(d.GetMethods(), (*Method).plain),
	}
}

func configKeyOf(k contract.ConfigKey) *ConfigKey {
	return &ConfigKey{Name: k.Name, Type: k.Type, Doc: k.Doc, Choices: k.Choices}
}

func (k *ConfigKey) plain() contract.ConfigKey {
	return contract.ConfigKey{Name: k.Name, Type: k.Type, Doc: k.Doc, Choices: k.Choices}
}

func methodOf(m contract.Method) *Method {
	return &Method{Name: m.Name, Doc: m.Doc, Usage: m.Usage, Params: m.Params, Result: m.Result}
}

func (m *Method) plain() contract.Method {
	return contract.Method{Name: m.Name, Doc: m.Doc, Usage: m.Usage, Params: m.Params, Result: m.Result}
}

// PluginInfoOf encodes an agreement.
func PluginInfoOf(a contract.Agreement) *PluginInfo {
	return &PluginInfo{
		Slot:        a.Slot,
		Command:     Text(a.Command),
		State:       a.State,
		Pid:         int32(a.PID),
		Restarts:    uint32(a.Restarts),
		Protocol:    uint32(a.Protocol),
		Description: DescriptionOf(a.Description),
	}
}

// Plain decodes an agreement.
func (p *PluginInfo) Plain() contract.Agreement {
	return contract.Agreement{
		Slot:        p.Slot,
		Command:     p.Command,
		State:       p.State,
		PID:         int(p.Pid),
		Restarts:    int(p.Restarts),
		Protocol:    int(p.Protocol),
		Description: p.Description.Plain(),
	}
}
