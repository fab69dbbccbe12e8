package launcher

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/hashicorp/go-plugin"

	"github.com/ogkernel/ogkernel/internal/wire"
	"github.com/ogkernel/ogkernel/plugins/fault"
)

// awaitAttach waits for a plugin started by hand to write its address, and takes the file.
func awaitAttach(ctx context.Context, file string) (*plugin.ReattachConfig, error) {
	data, err := os.ReadFile(file)
	for ; errors.Is(err, fs.ErrNotExist); data, err = os.ReadFile(file) {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
	var a wire.Attach
	if err == nil {
		err = json.Unmarshal(data, &a)
	}
	if err != nil || a.Address == "" {
		return nil, fault.New("plugin-attach", "this file holds no plugin's address").At(file, 0).
			Fix("name the file that OG_ATTACH names")
	}
	if a.Protocol != wire.Protocol {
		return nil, protocolFault(strconv.Itoa(a.Protocol))
	}
	config := &plugin.ReattachConfig{Protocol: plugin.ProtocolGRPC, ProtocolVersion: a.Protocol, Pid: a.PID, Test: true}
	config.Addr = &net.UnixAddr{Net: "unix", Name: a.Address}
	if a.Network == "tcp" {
		config.Addr, err = net.ResolveTCPAddr("tcp", a.Address)
	}
	return config, errors.Join(err, os.Remove(file))
}
