package main

import (
	"context"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner/httpapi"
)

// embeddedSite is the built site, in a binary made with the tag "site".
var embeddedSite fs.FS

func serveCommand() *cobra.Command {
	var address, siteFolder string
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the HTTP API, and the playground and manual",
		Example: "  spanplan serve\n  spanplan serve --addr 0.0.0.0:8080",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			site := embeddedSite
			if siteFolder != "" {
				site = os.DirFS(siteFolder)
				if _, err := fs.Stat(site, "index.html"); err != nil {
					return fmt.Errorf("%s holds no built site: %w", siteFolder, err)
				}
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			_, _ = fmt.Fprintf(command.OutOrStdout(), "spanplan is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
			return serve(ctx, listener, site)
		},
	}
	command.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the `address` to listen on")
	command.Flags().StringVar(&siteFolder, "site", "", "a `folder` with the built site, in place of the one inside the binary")
	return command
}

// serve runs until ctx ends, and then lets the requests under way finish.
func serve(ctx context.Context, listener net.Listener, site fs.FS) error {
	mux := http.NewServeMux()
	mux.Handle("/api/", atMost(4*runtime.GOMAXPROCS(0), httpapi.Handler{}))
	mux.Handle("/", siteHandler(site))
	server := &http.Server{
		Handler:           mux,
		MaxHeaderBytes:    64 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
	defer cancel()
	return server.Shutdown(grace)
}

// atMost makes further requests wait, as each may hold a large table in memory.
func atMost(limit int, next http.Handler) http.Handler {
	running := make(chan struct{}, limit)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case running <- struct{}{}:
			defer func() { <-running }()
			next.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
}
