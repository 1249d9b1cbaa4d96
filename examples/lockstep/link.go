package main

import (
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"time"
)

// patience bounds every wait, so that no process outlives the others for long.
const patience = 2 * time.Minute

// A link carries JSON to and from another process.
type link struct {
	*json.Encoder
	*json.Decoder
	process *exec.Cmd // if this end started it
}

// invite starts this program again in another role, and waits for it to call.
func invite(role string) link {
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	process := exec.Command(must(os.Executable()), role, listener.Addr().String())
	process.Stderr = os.Stderr
	check(process.Start())
	check(listener.SetDeadline(time.Now().Add(patience)))
	l := linkOver(must(listener.Accept()))
	check(listener.Close())
	l.process = process
	return l
}

func dial(address string) link { return linkOver(must(net.DialTimeout("tcp", address, patience))) }

func linkOver(connection net.Conn) link {
	check(connection.SetDeadline(time.Now().Add(patience)))
	return link{Encoder: json.NewEncoder(connection), Decoder: json.NewDecoder(connection)}
}

func (l link) send(message any) { check(l.Encode(message)) }

func receive[T any](from link) (message T) {
	check(from.Decode(&message))
	return message
}
