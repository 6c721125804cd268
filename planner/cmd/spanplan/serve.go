package main

import (
	"context"
	"errors"
	"fmt"
	"io"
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
	var address, siteFolder, clusterFile string
	var allowedHosts []string
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the HTTP API, and the playground and manual",
		Example: "  spanplan serve\n  spanplan serve --addr 0.0.0.0:8080 --cluster /var/lib/spanplan/cluster.txt",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			guard, err := newGuard(allowedHosts)
			if err != nil {
				return err
			}
			site := embeddedSite
			if siteFolder != "" {
				site = os.DirFS(siteFolder)
				if _, err := fs.Stat(site, "index.html"); err != nil {
					return fmt.Errorf("%s holds no built site: %w", siteFolder, err)
				}
			}
			var cluster *watchedFile
			if path := clusterPath(clusterFile); path != "" {
				if cluster, err = watchFile(path, command.ErrOrStderr()); err != nil {
					return err
				}
				notice := "Whoever can open the page sees the hosts, users and requests of " + path + "."
				_, _ = fmt.Fprintln(command.ErrOrStderr(), printable(notice))
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return err
			}
			ctx := untilSignal(command.Context(), command.ErrOrStderr())
			_, _ = fmt.Fprintf(command.OutOrStdout(), "spanplan is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
			handler := guard.protect(routes(site, cluster), listener.Addr())
			return serve(ctx, listener, handler, shutdownGrace)
		},
	}
	command.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the `address` to listen on")
	command.Flags().StringArrayVar(&allowedHosts, "allow-host", nil,
		"a `name` to answer to beside the loopback ones, such as a proxy's; may be repeated")
	command.Flags().StringVar(&siteFolder, "site", "",
		"a `folder` with the built site, in place of the one inside the binary")
	command.Flags().StringVar(&clusterFile, "cluster", "", clusterUsage)
	return command
}

// untilSignal ends at the first SIGINT or SIGTERM. A second one ends the program.
func untilSignal(parent context.Context, stderr io.Writer) context.Context {
	const interrupted = 130 // as a shell reports Ctrl-C
	ctx, cancel := context.WithCancel(parent)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		_, _ = fmt.Fprintln(stderr, "Finishing the requests under way. Ctrl-C again stops at once.")
		cancel()
		<-signals
		os.Exit(interrupted)
	}()
	return ctx
}

// routes takes a nil site or cluster.
func routes(site fs.FS, cluster *watchedFile) http.Handler {
	mux := http.NewServeMux()
	var api httpapi.Handler
	if cluster != nil {
		api.Cluster = cluster
		mux.Handle("GET /cluster.txt", cluster)
	}
	if cluster != nil && site != nil {
		mux.Handle("GET /{$}", frontPageOnCluster(site))
	}
	mux.Handle("/api/", newThrottle(api, 4*runtime.GOMAXPROCS(0), mostBuffered))
	mux.Handle("/", siteHandler(site))
	return mux
}

const shutdownGrace = 10 * time.Second

// serve runs until ctx ends. It then gives the requests under way some time to finish, and cuts off the rest.
func serve(ctx context.Context, listener net.Listener, handler http.Handler, grace time.Duration) error {
	server := &http.Server{
		Handler:           handler,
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
	finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := server.Shutdown(finishing); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
